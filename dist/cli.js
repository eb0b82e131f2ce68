#!/usr/bin/env node
require("node:module").enableCompileCache?.();
require("./command.js");
