const value = [1];
export { value as 'module.exports' };
