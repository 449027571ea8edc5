import { greeting } from '../../shared text.js';

export const greet = (name) => `${greeting}, ${name}`;
