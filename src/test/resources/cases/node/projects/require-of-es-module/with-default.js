export default 'value';
export const extra = 1;
