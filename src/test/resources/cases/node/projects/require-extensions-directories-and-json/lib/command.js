#!/usr/bin/env node
console.log(require.main === module);
