import React, { createElement } from 'react';
import { ref, watch, nextTick } from 'vue';
console.log(React.version, createElement('b').type);
const count = ref(0);
watch(count, (value) => console.log('watch', value));
count.value++;
count.value++;
await nextTick();
console.log('flushed');
