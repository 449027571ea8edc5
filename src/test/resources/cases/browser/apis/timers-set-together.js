setTimeout(() => { console.log('a'); setTimeout(console.log, 0, 'zero'); }, 100);
setTimeout(console.log, 100, 'b');
setTimeout('console.log("text")', 200);
try { ({ setTimeout }).setTimeout(() => {}); } catch (e) { console.log(e.message); }
try { setTimeout(); } catch (e) { console.log(e.message); }
