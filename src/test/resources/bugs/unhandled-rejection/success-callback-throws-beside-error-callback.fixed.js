function render(profile) {
  return profile.address.city;
}

Promise.resolve({ name: 'Ada' })
  .then((profile) => console.log(render(profile)))
  .catch((error) => console.log('failed:', error.name));
