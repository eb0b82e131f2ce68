"use strict";const{c:a,d:b}=require("./chunk-4BLZKEVE.js");require("./chunk-W6CZKIR6.js");module.exports={chartInArchive:a,unpackedChart:b};
