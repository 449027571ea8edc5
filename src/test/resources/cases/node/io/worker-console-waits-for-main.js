const { Worker, isMainThread } = require('worker_threads');
if (isMainThread) {
  new Worker(__filename);
  for (const start = Date.now(); Date.now() - start < 500; );
  console.log('main was busy');
} else {
  console.log('worker');
}
