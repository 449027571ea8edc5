// loopscope: position denied
navigator.geolocation.getCurrentPosition(
  () => console.log('found'),
  (error) => console.log(error.code === error.PERMISSION_DENIED, error.message),
);
console.log('asked');
