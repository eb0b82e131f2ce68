"use strict";const{c:a,d:b}=require("./chunk-RP3VXOQ3.js");require("./chunk-LJNZBZ3O.js");module.exports={chartInArchive:a,unpackedChart:b};
