console.log('named runs');
export let count = 0;
export const increment = () => count++;
