const form = new FormData();
form.append('name', 'Ada');
form.append('tag', 1);
form.append('tag', null);
form.append('note', new Blob(['hello'], { type: 'text/plain' }));
const file = new File(['a,b'], 'rows.csv');
form.set('rows', file);
form.append('copy', file, 'copy.csv');
console.log(form instanceof URLSearchParams, String(form), form.size, form.get('rows') === file);
console.log(form.getAll('tag').join(), form.get('missing'), form.has('tag'), [...form.keys()].join());
form.set('tag', 'a\nb');
form.delete('name');
form.forEach((value, key) => console.log(key, value instanceof File ? `${value.name} ${value.type} ${value.size}` : JSON.stringify(value)));
try { form.append('a', 'text', 'file.txt'); } catch (error) { console.log(error.name, error.message); }
try { form.append('a'); } catch (error) { console.log(error.name, error.message); }
try { new FormData({}); } catch (error) { console.log(error.name, error.message); }
console.log(new URLSearchParams(form).toString());
(async () => {
  const request = new Request('http://localhost/upload', { method: 'POST', body: form });
  const [type, boundary] = request.headers.get('content-type').split('boundary=');
  console.log(type, boundary.length, JSON.stringify((await request.text()).replaceAll(boundary, 'B')));
  for (const [key, value] of await new Response(form).formData()) {
    console.log(key, typeof value === 'string' ? JSON.stringify(value) : `${value.name} ${value.type} ${await value.text()}`);
  }
  console.log((await new Response(new URLSearchParams('a=1+2')).formData()).get('a'));
  await new Response('text').formData().catch((error) => console.log(error.name, error.message));
})();
