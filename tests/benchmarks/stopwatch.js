// Times a tap, or the page's opening, up to the moment when its answer is put on the canvas:
// the server's message arrives, Flutter builds a frame, and that frame's picture is presented.
(() => {
  const watch = (window.stopwatch = { from: 0, marker: window.firstMarker, laps: [], step: "sent" });
  const decoder = new TextDecoder();

  addEventListener("pointerup", (event) => {
    Object.assign(watch, { from: event.timeStamp, step: "sent" });
  }, true);

  window.WebSocket = class extends WebSocket {
    constructor(...parts) {
      super(...parts);
      this.addEventListener("message", ({ data }) => {
        if (watch.step !== "sent" || !decoder.decode(data).includes(watch.marker)) return;
        Object.assign(watch, { step: "answered", answer: performance.now() - watch.from });
        requestAnimationFrame(() => (watch.step = "built"));
      });
    }
  };

  const present = ImageBitmapRenderingContext.prototype.transferFromImageBitmap;
  ImageBitmapRenderingContext.prototype.transferFromImageBitmap = function (picture) {
    present.call(this, picture);
    watch.painted = performance.now();
    if (watch.step !== "built") return;
    watch.step = "shown";
    watch.laps.push({ screen: watch.painted - watch.from, answer: watch.answer });
  };
})();
