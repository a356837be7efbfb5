// Times a tap, or the page's opening, up to the moment when its answer is put on the canvas:
// the server's message arrives, Flutter builds a frame, and that frame's picture is presented.
(() => {
  const watch = (window.stopwatch = { from: 0, marker: window.firstMarker, laps: [] });
  const decoder = new TextDecoder();
  let lap = {};
  // Where Flutter paints on another thread, the picture that follows an answer may be an older
  // frame's, and must not stop the watch.
  let built = 0;
  let painting = null;

  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (Object.values(message).includes("renderPictures")) painting = built;
    post.call(this, message, ...rest);
  };

  addEventListener("pointerup", (event) => ((watch.from = event.timeStamp), (lap = {})), true);

  window.WebSocket = class extends WebSocket {
    constructor(...parts) {
      super(...parts);
      this.addEventListener("message", ({ data }) => {
        if (lap.answer || !data.byteLength || !decoder.decode(data).includes(watch.marker)) return;
        lap = { answer: performance.now() - watch.from, frame: built + 1 };
      });
    }
  };

  const request = requestAnimationFrame;
  window.requestAnimationFrame = (build) =>
    request((time) => {
      built += 1;
      build(time);
      if (built === lap.frame) lap.built = performance.now() - watch.from;
    });

  const present = ImageBitmapRenderingContext.prototype.transferFromImageBitmap;
  ImageBitmapRenderingContext.prototype.transferFromImageBitmap = function (picture) {
    present.call(this, picture);
    watch.painted = performance.now();
    if ((painting ?? built) >= lap.frame && !lap.screen) {
      lap.screen = watch.painted - watch.from;
      watch.laps.push(lap);
    }
  };
})();
