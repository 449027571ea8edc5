import axios from 'axios';

// loopscope: fetch /user 200 after 50ms {"name":"Ada"}
// loopscope: fetch /missing 404 after 50ms gone
// loopscope: fetch /slow 200 after 600ms late
axios.interceptors.request.use((config) => (console.log('request', config.method, config.url), config));
axios.get('/user').then((response) => console.log('response', response.status, response.data.name));
console.log('sent');
await new Promise((resolve) => setTimeout(resolve, 200));
await axios.post('/missing', { id: 1 }).catch((error) => console.log(error.message, error.response.data));
await axios.get('/slow', { timeout: 50 }).catch((error) => console.log(error.code, error.message));
const controller = new AbortController();
setTimeout(() => controller.abort(), 20);
await axios.get('/slow', { signal: controller.signal }).catch((error) => console.log(axios.isCancel(error), error.code));
console.log('fetch adapter', (await axios.get('/user', { adapter: 'fetch' })).data.name);
