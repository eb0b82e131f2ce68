"use strict";const{c:a,d:b}=require("./chunk-HIXS3P4W.js");require("./chunk-QKAK47TF.js");module.exports={chartInArchive:a,unpackedChart:b};
