struct Record { float scale; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

void main() { record.scale = 2; } // ERROR "cannot write to the read-only buffer 'record'"
