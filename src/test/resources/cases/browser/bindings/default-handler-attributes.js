const handlers = [[window, 'offline'], [window, 'storage'], [performance, 'resourcetimingbufferfull']];
for (const [target, type] of handlers) {
  console.log(type, target[`on${type}`]);
  target[`on${type}`] = (event) => console.log('handled', event.type);
  target.dispatchEvent(new Event(type));
  target[`on${type}`] = 'not a function';
  target.dispatchEvent(new Event(type));
  console.log(target[`on${type}`]);
}
ononline = () => console.log('assigned without window');
dispatchEvent(new Event('online'));
