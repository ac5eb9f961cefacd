/*!
# Options that clvk adds, which change what it binds.
[config]
clspv_options: -hack-image1d-buffer-bgra -module-constants-in-storage-buffer -enable-printf -hack-undef

[test]
name: a buffer image of BGRA is swapped
kernel_name: texel
arg_in: 1 image uchar4 1 2 3 4 \
    image_type 1d_buffer image_width 1 image_channel_order BGRA image_channel_data_type UNSIGNED_INT8
arg_out: 0 buffer uint4[1] 3 2 1 4

[test]
name: one of RGBA is not
kernel_name: texel
arg_in: 1 image uchar4 1 2 3 4 \
    image_type 1d_buffer image_width 1 image_channel_order RGBA image_channel_data_type UNSIGNED_INT8
arg_out: 0 buffer uint4[1] 1 2 3 4

[test]
name: uploaded constants
kernel_name: tables
global_size: 3
arg_out: 0 buffer int[3] 1107 2208 3309
prints: 4

[test]
name: narrow buffers
kernel_name: narrow
global_size: 2
arg_in: 0 buffer uchar[2] 1 255
arg_in: 1 buffer short[2] -1 7
arg_out: 0 buffer uchar[2] 2 0
arg_out: 1 buffer short[2] -2 14
!*/

kernel void texel(global uint4 *out, read_only image1d_buffer_t image) { *out = read_imageui(image, 0); }

constant char units[] = { 7, 8, 9 };
constant long hundreds[] = { 100, 200, 300 };
constant int thousands[] = { 1000, 2000, 3000 };
constant int *constant rows[] = { thousands, thousands + 1, thousands + 2 };
constant int folded[] = { 3, 4 };

kernel void tables(global int *out) {
    size_t i = get_global_id(0);
    out[i] = units[i] + hundreds[i] + *rows[i];
    if (i == 0) printf("%d\n", folded[1]);
}

kernel void narrow(global uchar *bytes, global short *shorts) {
    bytes[get_global_id(0)]++;
    shorts[get_global_id(0)] *= 2;
}
