console.log(getComputedStyle(document.getElementById('message')).color);
