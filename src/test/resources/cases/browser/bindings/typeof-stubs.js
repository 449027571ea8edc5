console.log(typeof navigator.clipboard, typeof navigator.clipboard.writeText, typeof navigator.clipboard.absent);
console.log(typeof Notification, typeof Notification.permission, 'permission' in Notification);
console.log(typeof performance.timing?.navigationStart === 'number', typeof screen['orientation'].angle);
console.log(WebGLRenderingContext.TRIANGLES, XPathResult.NUMBER_TYPE, {} instanceof AudioContext);
console.log(typeof AudioContext.prototype.createGain, typeof crypto.subtle.digest, typeof new Map().getOrInsert);
