console.log(import.meta.url.split('/').pop());
export const label = 'spaced';
