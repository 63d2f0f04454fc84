// Package lower makes the typed tree of an HLSL file out of operations whose names are already resolved.
// It knows no tokens, no scopes and no templates.
//
// The methods of a Program give operators, conversions, intrinsics and the methods of resources
// in terms of the tree that GLSL has too, and wrap the entry point in the variables of its stage.
// Finish then gives out locations and bindings, and takes out what SPIR-V does not have:
//
//   - A matrix of one row or column becomes a vector, and one of integers or bools an array of its rows.
//   - Bit-fields are packed into the members that hold them.
//   - A buffer in a variable, a member or a result becomes a pointer to it.
//
// HLSL indexes a matrix by row and SPIR-V by column. A floatRxC is therefore
// held as the transposed matrix, of R columns: mul swaps its operands, and
// row_major and column_major trade places.
package lower
