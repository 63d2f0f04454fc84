package builtin

var cooperativeFunctions = []functionGroup{}
