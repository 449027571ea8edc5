import './async.mjs';
