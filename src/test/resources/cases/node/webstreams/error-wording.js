function attempt(action) {
  const print = (error) => console.log(error.name, error.code, error.message);
  try { return action()?.catch?.(print); } catch (error) { print(error); }
}
(async () => {
  let controller;
  const createReadable = (type) => new ReadableStream({ type, start(c) { controller = c; } });
  const lock = (stream) => { stream.getReader ? stream.getReader() : stream.getWriter(); return stream; };
  const release = (owner) => { owner.releaseLock(); return owner; };
  const createClosed = async () => { const s = new WritableStream(); await s.close(); return s; };
  const createClosing = () => { const s = new WritableStream(); s.close(); return s; };
  for (const action of [
    () => lock(createReadable()).getReader(),
    () => lock(createReadable()).cancel(),
    () => lock(createReadable()).tee(),
    () => lock(createReadable()).values(),
    () => lock(createReadable()).pipeTo(new WritableStream()),
    () => createReadable().pipeTo(lock(new WritableStream())),
    () => createReadable().pipeTo({}),
    () => createReadable().pipeTo(new WritableStream(), { signal: 1 }),
    () => lock(createReadable()).pipeThrough(new TransformStream()),
    () => createReadable().pipeThrough({ readable: createReadable(), writable: lock(new WritableStream()) }),
    () => createReadable().pipeThrough({}),
    () => release(createReadable().getReader()).read(),
    () => release(createReadable().getReader()).cancel(),
    () => { createReadable(); controller.close(); controller.close(); },
    () => { createReadable(); controller.close(); controller.enqueue(1); },
    () => { createReadable(); controller.enqueue(1); controller.close(); controller.close(); },
    () => { createReadable(); controller.enqueue(1); controller.close(); controller.enqueue(1); },
    () => { createReadable(); controller.error(); controller.close(); },
    () => { createReadable(); controller.error(); controller.enqueue(1); },
    () => { createReadable().cancel(); controller.enqueue(1); },
    () => { createReadable('bytes'); controller.enqueue('text'); },
    () => { createReadable('bytes'); controller.enqueue(new Uint8Array(0)); },
    () => createReadable('other'),
    () => new ReadableStream({ pull: 1 }),
    () => new ReadableStream({}, { highWaterMark: -1 }),
    () => new ReadableStream({ start: (c) => c.enqueue(1) }, { size: () => NaN }),
    () => lock(new WritableStream()).getWriter(),
    () => lock(new WritableStream()).abort(),
    () => lock(new WritableStream()).close(),
    () => release(new WritableStream().getWriter()).write(1),
    () => release(new WritableStream().getWriter()).close(),
    () => release(new WritableStream().getWriter()).abort(),
    () => release(new WritableStream().getWriter()).desiredSize,
    () => createClosing().close(),
    () => createClosing().getWriter().close(),
    () => createClosing().getWriter().write(1),
    async () => (await createClosed()).getWriter().write(1),
    async () => (await createClosed()).getWriter().close(),
    () => new TransformStream({ start(c) { c.terminate(); c.enqueue(1); } }),
    () => new CountQueuingStrategy({}),
    () => { const t = new TextDecoderStream(); t.readable.getReader().read().catch(() => {}); return t.writable.getWriter().write('text'); },
    () => new TextDecoderStream('unknown'),
  ]) await attempt(action);
})();
