/** Runs in the studio's page before its own scripts: times frames, and can switch validation off. */
export function installProbes() {
  /** @type {number[] | undefined} */
  let frames;
  let wasBusy = false;
  let isValidating = true;
  const noteWork = () => {
    wasBusy = true;
  };
  for (const type of ["pointermove", "keydown"]) addEventListener(type, noteWork, true);

  Object.assign(window, {
    startFrames() {
      /** @type {number[]} */
      const mine = [];
      let last = performance.now();
      [frames, wasBusy] = [mine, false];
      requestAnimationFrame(function tick() {
        const now = performance.now();
        // Idle frames would flatter the figures.
        if (wasBusy) mine.push(now - last);
        [last, wasBusy] = [now, false];
        if (frames === mine) requestAnimationFrame(tick);
      });
    },
    stopFrames() {
      const taken = frames;
      frames = undefined;
      return taken;
    },
    stopValidating() {
      isValidating = false;
    },
  });

  /**
   * With validation off, an edit does nothing and the report stays the last one.
   * @param {Record<string, any>} real
   */
  function switchable(real) {
    const noChanges = new TextEncoder().encode('{"added":[],"removed":[]}');
    let lastReport = new Uint8Array();
    /** @param {Uint8Array} bytes */
    const answer = (bytes) => {
      const pointer = real.__wbindgen_malloc(bytes.length, 1);
      new Uint8Array(real.memory.buffer).set(bytes, pointer);
      return [pointer, bytes.length, 0, 0];
    };
    return {
      ...real,
      /** @param {number[]} given */
      live_edit(...given) {
        noteWork();
        return isValidating ? real.live_edit(...given) : answer(noChanges);
      },
      /** @param {number} live */
      live_outline(live) {
        noteWork();
        return real.live_outline(live);
      },
      /** @param {number} live */
      live_report(live) {
        if (!isValidating) return answer(lastReport);
        const result = real.live_report(live);
        lastReport = new Uint8Array(real.memory.buffer, result[0], result[1]).slice();
        return result;
      },
    };
  }

  const instantiate = WebAssembly.instantiate;
  /**
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.Imports} imports
   */
  async function instantiateSwitchable(module, imports) {
    const instance = await instantiate(module, imports);
    return { module, instance: { exports: switchable(instance.exports) } };
  }
  Object.assign(WebAssembly, { instantiate: instantiateSwitchable });
}
