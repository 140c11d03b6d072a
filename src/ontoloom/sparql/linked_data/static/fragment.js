"use strict";
// Under a base that ends in "#", every IRI leads to the front page. Go on to the page that the fragment names.
const local = location.hash.slice(1);
if (/^[a-z]+\/[^/]+$/.test(local)) location.replace(`./${local}${document.currentScript.dataset.suffix}`);
