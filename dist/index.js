require("./code/action.js");
