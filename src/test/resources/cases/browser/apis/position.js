// loopscope: position 37.57 126.98
const id = navigator.geolocation.watchPosition(({ coords, timestamp }) => {
  console.log(coords.latitude, coords.longitude, coords.speed, typeof timestamp);
  navigator.geolocation.clearWatch(id);
});
navigator.geolocation.getCurrentPosition(() => {}, (e) => console.log(e.code, e.message), { timeout: 0 });
console.log('asked');
