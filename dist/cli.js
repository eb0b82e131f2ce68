#!/usr/bin/env node
require("node:module").enableCompileCache?.();
require("./code/command.js");
