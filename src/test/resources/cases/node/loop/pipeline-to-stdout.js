const {pipeline,Readable}=require('stream'); pipeline(Readable.from(['a\n']),process.stdout,(e)=>console.log('done',e));
