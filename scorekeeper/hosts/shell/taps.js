// Tells the app which taps are the second of a double tap, by the device's own clock: a slow
// device may hand a tap to Python seconds after the finger made it. Flet passes on no event time,
// so the news goes just ahead of the tap, as a key that no keyboard has. See ui/taps.py.
(() => {
  const DOUBLE_TAP_MS = 400;
  const SAME_PLACE = 24;
  let lifted = { timeStamp: -Infinity };
  let wasSecond = false;

  function press(key) {
    for (const type of ["keydown", "keyup"]) {
      dispatchEvent(new KeyboardEvent(type, { key, code: key }));
    }
  }

  function fingerDown(event) {
    const distance = Math.hypot(event.clientX - lifted.clientX, event.clientY - lifted.clientY);
    const isSecond = event.timeStamp - lifted.timeStamp < DOUBLE_TAP_MS && distance <= SAME_PLACE;
    if (isSecond) press("F24");
    else if (wasSecond) press("F23"); // the last one may have hit no control
    wasSecond = isSecond;
  }

  addEventListener("pointerdown", fingerDown, true);
  addEventListener("pointerup", (event) => (lifted = event), true);
})();
