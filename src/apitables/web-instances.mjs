/** @returns {object[]} an instance of each common class that Node, windows and workers all have */
export function createWebInstances() {
  const controller = new AbortController();
  const channel = new MessageChannel();
  return [
    controller,
    controller.signal,
    channel,
    channel.port1,
    new Blob([]),
    new File([], 'name'),
    new DOMException(),
    new FormData(),
    new Headers(),
    new Event('type'),
    new CustomEvent('type'),
    new MessageEvent('type'),
    new BroadcastChannel('name'),
    new Request('http://localhost/'),
    new Response(''),
    new URL('http://localhost/'),
    new URLSearchParams(),
    new TextDecoder(),
    new TextEncoder(),
    new TextDecoderStream(),
    new TextEncoderStream(),
    new ReadableStream(),
    new ReadableStream().getReader(),
    new TransformStream(),
    new WritableStream(),
    new WritableStream().getWriter(),
    performance.mark('mark'),
    performance.measure('measure'),
  ];
}
