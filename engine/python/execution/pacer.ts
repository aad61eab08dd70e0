const SLICE_MS = 8;
const MAX_STRIDE = 64;
/** Checks that come closer together than this are thinned out, since reading the clock costs more than they do. */
const QUICK_MS = 0.2;

/** Unlike a timer, a message is not delayed when many follow each other. */
function nextMacrotask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Decides when a running program lets messages in, which is how Stop and newer edits arrive. */
export class Pacer {
  private deadline = performance.now() + SLICE_MS;
  private lastReading = 0;
  private stride = 1;
  private countdown = 0;

  /** For loops whose turns may be very short. */
  isDue(): boolean {
    return --this.countdown <= 0 && this.isDueNow();
  }

  isDueNow(): boolean {
    const time = performance.now();
    if (time >= this.deadline) return true;
    this.stride = time - this.lastReading < QUICK_MS ? Math.min(this.stride * 2, MAX_STRIDE) : 1;
    this.countdown = this.stride;
    this.lastReading = time;
    return false;
  }

  async pause(): Promise<void> {
    await nextMacrotask();
    this.deadline = performance.now() + SLICE_MS;
    this.countdown = this.stride = 1;
  }
}
