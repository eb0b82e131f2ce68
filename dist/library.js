module.exports = require("./code/library.js");
