const path = new require('path');
const { readFile } = require('fs/promises');
try { new path.join('a'); } catch (error) { console.log(error.message); }
try { new console.log('a'); } catch (error) { console.log(error.message); }
try { new readFile('a'); } catch (error) { console.log(error.name); }
