// The clock of a mock or rehearsal exam.

/**
 * Keeps `box` showing the time left. It reads the time of day, so it is right after a reload.
 * @param {HTMLElement} box
 * @param {() => number} deadline In milliseconds, or 0 while the clock is not running.
 * @param {() => void} [onTimeUp] Called on every tick past the deadline.
 */
export function countDown(box, deadline, onTimeUp) {
  const tick = () => {
    const seconds = Math.ceil((deadline() - Date.now()) / 1000);
    if (!deadline()) {
      box.textContent = "";
    } else if (seconds > 0) {
      const [minutes, rest] = [Math.floor(seconds / 60), String(seconds % 60).padStart(2, "0")];
      box.textContent = `Quedan ${minutes}:${rest}`;
    } else {
      box.textContent = "Se acabó el tiempo";
      onTimeUp?.();
    }
  };
  setInterval(tick, 500);
  tick();
}
