import settings from './settings.json' with { type: 'json' };

console.log(settings);
console.log((await import('./settings.json', { with: { type: 'json' } })).default === settings);
await import('./other.json').catch((error) => console.log(error.name, error.code));
