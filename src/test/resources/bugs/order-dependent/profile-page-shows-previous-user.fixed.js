const heading = document.createElement('h1');
document.body.append(heading);
let controller;

function showProfile(name) {
  controller?.abort();
  controller = new AbortController();
  fetch(`/api/profiles/${name}`, { signal: controller.signal })
    .then((response) => response.json())
    .then(() => {
      heading.textContent = `Profile of ${name}`;
    })
    .catch((error) => {
      if (error.name !== 'AbortError') console.error(error.message);
    });
}

showProfile('ada');
setTimeout(() => showProfile('grace'), 30);
