"use strict";const{c:a,d:b}=require("./chunk-MKCGVEGP.js");require("./chunk-PWXMG3EG.js");module.exports={chartInArchive:a,unpackedChart:b};
