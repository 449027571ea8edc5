const rectangle = document.body.getBoundingClientRect();
console.log(typeof rectangle.toJSON, typeof document.createElement('form').activeViewTransition);
console.log(document.body.ariaLabel, document.body.role, Window.PERSISTENT);
document.body.ariaLabel = 'label';
document.body.ariaLabel = null;
console.log(document.body.hasAttribute('aria-label'), new Response('text').body instanceof ReadableStream);
for (const method of [setTimeout, requestAnimationFrame, requestIdleCallback, postMessage]) {
  try {
    method();
  } catch (error) {
    console.log(error.message);
  }
}
