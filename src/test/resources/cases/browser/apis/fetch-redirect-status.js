// loopscope: fetch /old 302 moved
fetch('/old').then((response) => console.log(response.status, response.redirected), (error) => console.log(error.name));
