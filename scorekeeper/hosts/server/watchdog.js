// Brings a phone back to the table. Left alone, Flet's client never notices a socket that died
// while the phone slept, and waits twice as long after each attempt to reconnect.
function watchConnection(texts) {
  const REVOKED = 4403;
  const SILENCE = 12000; // the server sends a heartbeat every 5 s
  const APP_OPENED = 0xff; // a frame of our own, sent after the first screen
  const scenery = document.getElementById("loading").cloneNode(true);
  const sentence = scenery.appendChild(document.createElement("p"));
  const drawn = shell.hold();
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  let heard = 0; // when the socket was made or last spoke; 0 once it is closed
  let watching = false;
  let revoked = false;

  const isUp = () => Date.now() - heard < SILENCE;

  // Covers the game, so that nobody reads or taps totals that may be out of date.
  function cover(text) {
    sentence.textContent = text;
    drawn();
    if (!scenery.isConnected) document.body.appendChild(scenery);
  }

  function revoke() {
    revoked = true;
    cover(texts.revoked);
    scenery.querySelector(".line").style.animation = "none";
    document.querySelector("flutter-view")?.style.setProperty("visibility", "hidden");
  }

  async function status() {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 4000);
    const answer = fetch(location.href, { method: "HEAD", cache: "no-store", signal: stop.signal });
    return answer.then(({ status }) => status, () => 0);
  }

  async function watch() {
    while (!revoked) {
      await pause(1000);
      if (revoked || isUp() || document.hidden) continue;
      const answer = await status();
      if (revoked || isUp()) continue;
      if (answer === 403) return revoke();
      cover(texts.lost);
      if (answer !== 200) continue;
      await pause(1500); // the client may be about to reconnect by itself, which is quicker
      if (!revoked && !isUp()) return location.reload();
    }
  }

  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      let opened = false;
      heard = Date.now();
      this.addEventListener("message", ({ data }) => {
        heard = Date.now();
        opened ||= new Uint8Array(data)[0] === APP_OPENED;
        if (opened && !revoked) {
          scenery.remove();
          drawn();
        }
      });
      this.addEventListener("close", ({ code }) => {
        heard = 0;
        if (code === REVOKED) revoke();
      });
      if (!watching) watch();
      watching = true;
    }
  };
}
