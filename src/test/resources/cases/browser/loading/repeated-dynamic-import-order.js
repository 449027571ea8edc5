// loopscope: file a.js "export default 1;"
import('./a.js').then(() => setTimeout(() => {
  setTimeout(() => console.log('timer before'));
  import('./a.js').then(() => console.log('imported again'));
  setTimeout(() => { console.log('timer after'); setTimeout(() => console.log('nested timer')); });
}));
