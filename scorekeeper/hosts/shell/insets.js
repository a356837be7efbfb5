// Keeps the app clear of notches and of the home bar. Flutter on the web knows no safe area, so
// the page's body is inset (index.html), and Flutter is told that the window is that much smaller.
// It also lets the page be zoomed, which Flutter forbids.
(() => {
  const root = document.documentElement;
  const probe = root.appendChild(document.createElement("safe-area"));
  let insets = { width: 0, height: 0 };

  function shrink(target, property, side, zoom = () => 1) {
    let owner = target;
    while (!Object.getOwnPropertyDescriptor(owner, property)) owner = Object.getPrototypeOf(owner);
    const { get } = Object.getOwnPropertyDescriptor(owner, property);
    Object.defineProperty(target, property, { get: () => get.call(target) * zoom() - insets[side] });
  }
  if (!window.visualViewport) return;
  // Flutter measures the first pair on an iPhone, and the second elsewhere.
  shrink(root, "clientWidth", "width");
  shrink(root, "clientHeight", "height");
  // A pinch must magnify the screen, and not make Flutter lay it out again in less room.
  shrink(visualViewport, "width", "width", () => visualViewport.scale);
  shrink(visualViewport, "height", "height", () => visualViewport.scale);
  // Flutter would swallow Ctrl and the wheel, which is also a pinch on a trackpad.
  addEventListener("wheel", (event) => event.ctrlKey && event.stopPropagation(), true);

  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width === insets.width && contentRect.height === insets.height) return;
    insets = contentRect;
    visualViewport.dispatchEvent(new Event("resize"));
  }).observe(probe);

  // Flutter replaces the viewport tag with one that hides the insets, and forbids zoom.
  new MutationObserver((changes, observer) => {
    const tag = document.querySelector("meta[flt-viewport]");
    if (!tag) return;
    tag.content = "width=device-width, initial-scale=1, viewport-fit=cover";
    observer.disconnect();
  }).observe(document.head, { childList: true });
})();
