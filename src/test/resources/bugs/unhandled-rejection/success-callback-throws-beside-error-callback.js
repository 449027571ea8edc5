function render(profile) {
  return profile.address.city; // BUG
}

Promise.resolve({ name: 'Ada' })
  .then((profile) => console.log(render(profile)), (error) => console.log('failed:', error.name));
