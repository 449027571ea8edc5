import { subtle, generateKeyPair } from 'node:crypto';
import * as filesystem from 'node:fs/promises';
import { constants } from 'node:os';

console.log(typeof subtle, typeof generateKeyPair, typeof filesystem.statfs);
console.log(constants.signals.SIGINT);
