const heading = document.createElement('h1');
document.body.append(heading);

function showProfile(name) {
  fetch(`/api/profiles/${name}`) // BUG
    .then((response) => response.json())
    .then(() => {
      heading.textContent = `Profile of ${name}`;
    })
    .catch((error) => console.error(error.message));
}

showProfile('ada');
setTimeout(() => showProfile('grace'), 30);
