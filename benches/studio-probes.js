// Runs in the studio's page before its own scripts: times frames, and can switch validation off.
{
  let frames;
  let hadInput = false;
  for (const type of ["pointermove", "keydown"]) addEventListener(type, () => (hadInput = true), true);

  // Idle frames are left out, as they would flatter the figures.
  window.startFrames = () => {
    const mine = [];
    frames = mine;
    let last = performance.now();
    requestAnimationFrame(function tick() {
      const now = performance.now();
      if (hadInput) mine.push(now - last);
      [last, hadInput] = [now, false];
      if (frames === mine) requestAnimationFrame(tick);
    });
  };
  window.stopFrames = () => {
    const taken = frames;
    frames = undefined;
    return taken;
  };

  // With validation off, edits and previews do nothing, and the report stays the last one.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...args) => {
    const { instance, module } = await instantiate(...args);
    const real = instance.exports;
    const noChanges = new TextEncoder().encode('{"added":[],"removed":[]}');
    let isOn = true;
    let lastReport;
    window.stopValidating = () => {
      isOn = false;
    };

    const answer = (bytes) => {
      const pointer = real.__wbindgen_malloc(bytes.length, 1);
      new Uint8Array(real.memory.buffer).set(bytes, pointer);
      return [pointer, bytes.length, 0, 0];
    };
    const edit =
      (call) =>
      (...given) =>
        isOn ? call(...given) : answer(noChanges);
    const report = (live) => {
      if (!isOn) return answer(lastReport);
      const result = real.live_report(live);
      lastReport = new Uint8Array(real.memory.buffer, result[0], result[1]).slice();
      return result;
    };
    const stubs = { live_edit: edit(real.live_edit), live_preview: edit(real.live_preview), live_report: report };
    return { module, instance: { exports: { ...real, ...stubs } } };
  };
}
