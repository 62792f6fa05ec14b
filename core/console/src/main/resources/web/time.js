export const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/** Resolves once the page is in view. */
export function visible() {
  return new Promise((resolve) => {
    if (!document.hidden) resolve();
    else document.addEventListener("visibilitychange", resolve, { once: true });
  });
}
