import { createApp, h, nextTick, reactive, watch } from 'vue';

const state = reactive({ count: 0 });
const root = document.body.appendChild(document.createElement('div'));
createApp({
  render() {
    console.log('render', state.count);
    return h('button', { id: 'add', onClick: () => state.count++ }, `count ${state.count}`);
  },
}).mount(root);
watch(() => state.count, (count) => console.log('watch', count, root.textContent));
state.count++;
state.count++;
console.log('before', root.textContent);
await nextTick();
console.log('after', root.textContent);
// loopscope: click #add
