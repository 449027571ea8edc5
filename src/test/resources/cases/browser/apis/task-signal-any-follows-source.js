const controller = new TaskController({ priority: 'background' });
const aborter = new AbortController();
const signal = TaskSignal.any([aborter.signal], { priority: controller.signal });
const nested = TaskSignal.any([], { priority: signal });
console.log(signal instanceof TaskSignal, signal.priority, TaskSignal.any([]).priority);
signal.onprioritychange = (event) => console.log('dependent', event.previousPriority, nested.priority);
nested.onprioritychange = () => console.log('nested', nested.priority);
controller.signal.onprioritychange = () => {
  console.log('source', signal.priority);
  try { controller.setPriority('background'); } catch (error) { console.log(error.name, error.message); }
};
scheduler.postTask(() => console.log('user-visible task'));
scheduler.postTask(() => { console.log('raised task'); aborter.abort('stop'); }, { signal: nested });
scheduler.postTask(() => console.log('never'), { signal }).catch((reason) => console.log('aborted', reason));
controller.setPriority('user-blocking');
console.log(TaskSignal.any([AbortSignal.abort()]).aborted);
