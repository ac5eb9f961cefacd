// Draws with Vulkan 1.3 what `pictures.py` describes on standard input, and writes the rows of the picture.
// All memory is the host's and images are linear, which a software driver allows. The process frees all by ending.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define MOST 32
#define TRY(call) ((call) == VK_SUCCESS ? (void)0 : fail(#call))
#define INFO(Type, TYPE, ...) (&(Vk##Type){.sType = VK_STRUCTURE_TYPE_##TYPE, __VA_ARGS__})

static const VkFormat COLOR = VK_FORMAT_R8G8B8A8_UNORM, DEPTH = VK_FORMAT_D32_SFLOAT;
static const VkImageLayout GENERAL = VK_IMAGE_LAYOUT_GENERAL;

static VkDevice device;
static VkCommandBuffer commands;

static void fail(const char *what) {
    fprintf(stderr, "%s failed\n", what);
    exit(1);
}

static void *read_bytes(size_t size) {
    void *bytes = malloc(size);
    if (fread(bytes, 1, size, stdin) != size) fail("reading");
    return bytes;
}

static uint32_t read_word(void) { return *(uint32_t *)read_bytes(4); }

static void start(void) {
    VkInstance instance;
    VkApplicationInfo *application = INFO(ApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3);
    TRY(vkCreateInstance(INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO, .pApplicationInfo = application), 0, &instance));
    VkPhysicalDevice physical;
    if (vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical) < 0) fail("finding a device");
    VkPhysicalDeviceFeatures2 *features = INFO(PhysicalDeviceFeatures2, PHYSICAL_DEVICE_FEATURES_2,
        .pNext = INFO(PhysicalDeviceVulkan13Features, PHYSICAL_DEVICE_VULKAN_1_3_FEATURES));
    vkGetPhysicalDeviceFeatures2(physical, features);
    VkDeviceQueueCreateInfo *queue =
        INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1});
    TRY(vkCreateDevice(physical, INFO(DeviceCreateInfo, DEVICE_CREATE_INFO,
        .pNext = features, .queueCreateInfoCount = 1, .pQueueCreateInfos = queue), 0, &device));
    VkCommandPool pool;
    TRY(vkCreateCommandPool(device, INFO(CommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO), 0, &pool));
    TRY(vkAllocateCommandBuffers(device, INFO(CommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool, .commandBufferCount = 1), &commands));
    TRY(vkBeginCommandBuffer(commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)));
}

static void *allocate(VkMemoryRequirements needs, VkDeviceMemory *memory) {
    void *mapped;
    TRY(vkAllocateMemory(device, INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = needs.size), 0, memory));
    TRY(vkMapMemory(device, *memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    return mapped;
}

static VkBuffer read_buffer(VkBufferUsageFlags usage) {
    uint32_t size = read_word();
    VkBuffer buffer;
    VkMemoryRequirements needs;
    VkDeviceMemory memory;
    TRY(vkCreateBuffer(device, INFO(BufferCreateInfo, BUFFER_CREATE_INFO, .size = size, .usage = usage), 0, &buffer));
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    memcpy(allocate(needs, &memory), read_bytes(size), size);
    TRY(vkBindBufferMemory(device, buffer, memory, 0));
    return buffer;
}

typedef struct {
    VkImageView view;
    char *rows;
    size_t pitch;
} Image;

static Image make_image(VkFormat format, VkExtent2D size, VkImageUsageFlags usage) {
    VkImageAspectFlags aspect = format == DEPTH ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    VkImageSubresourceRange all = {aspect, 0, 1, 0, 1};
    VkImage image;
    VkMemoryRequirements needs;
    VkDeviceMemory memory;
    VkSubresourceLayout layout;
    TRY(vkCreateImage(device, INFO(ImageCreateInfo, IMAGE_CREATE_INFO, .imageType = VK_IMAGE_TYPE_2D, .format = format,
        .extent = {size.width, size.height, 1}, .mipLevels = 1, .arrayLayers = 1, .samples = 1, .usage = usage,
        .tiling = VK_IMAGE_TILING_LINEAR, .initialLayout = VK_IMAGE_LAYOUT_PREINITIALIZED), 0, &image));
    vkGetImageMemoryRequirements(device, image, &needs);
    vkGetImageSubresourceLayout(device, image, &(VkImageSubresource){aspect}, &layout);
    Image made = {.rows = (char *)allocate(needs, &memory) + layout.offset, .pitch = layout.rowPitch};
    TRY(vkBindImageMemory(device, image, memory, 0));
    TRY(vkCreateImageView(device, INFO(ImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO, .image = image, .format = format,
        .viewType = VK_IMAGE_VIEW_TYPE_2D, .subresourceRange = all), 0, &made.view));
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_HOST_BIT, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, 0, 0, 0, 0, 0, 1,
        INFO(ImageMemoryBarrier, IMAGE_MEMORY_BARRIER, .oldLayout = VK_IMAGE_LAYOUT_PREINITIALIZED,
            .newLayout = GENERAL, .image = image, .subresourceRange = all));
    return made;
}

static VkDescriptorImageInfo read_texture(uint32_t side) {
    Image image = make_image(COLOR, (VkExtent2D){side, side}, VK_IMAGE_USAGE_SAMPLED_BIT);
    char *texels = read_bytes(read_word());
    for (uint32_t row = 0; row < side; row++) memcpy(image.rows + row * image.pitch, texels + row * side * 4, side * 4);
    VkSampler sampler;
    VkSamplerAddressMode edge = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    TRY(vkCreateSampler(device, INFO(SamplerCreateInfo, SAMPLER_CREATE_INFO, .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR, .addressModeU = edge, .addressModeV = edge), 0, &sampler));
    return (VkDescriptorImageInfo){sampler, image.view, GENERAL};
}

static uint32_t read_stages(VkPipelineShaderStageCreateInfo *stages) {
    uint32_t count = read_word();
    for (uint32_t index = 0; index < count; index++) {
        stages[index] = *INFO(PipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = read_word(), .pName = "main");
        uint32_t size = read_word();
        TRY(vkCreateShaderModule(device, INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO,
            .codeSize = size, .pCode = read_bytes(size)), 0, &stages[index].module));
    }
    return count;
}

static VkPipelineVertexInputStateCreateInfo read_attributes(void) {
    static VkVertexInputBindingDescription bindings[MOST];
    static VkVertexInputAttributeDescription attributes[MOST];
    uint32_t count = read_word();
    for (uint32_t index = 0; index < count; index++) {
        bindings[index] = (VkVertexInputBindingDescription){index, 16};
        attributes[index] = (VkVertexInputAttributeDescription){read_word(), index, VK_FORMAT_R32G32B32A32_SFLOAT};
        VkBuffer buffer = read_buffer(VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
        vkCmdBindVertexBuffers(commands, index, 1, &buffer, &(VkDeviceSize){0});
    }
    return *INFO(PipelineVertexInputStateCreateInfo, PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = count, .pVertexBindingDescriptions = bindings,
        .vertexAttributeDescriptionCount = count, .pVertexAttributeDescriptions = attributes);
}

static VkPipelineLayout read_resources(uint32_t texture_side) {
    static VkDescriptorImageInfo images[MOST][MOST];
    static VkDescriptorBufferInfo buffers[MOST][MOST];
    VkDescriptorSetLayoutBinding bindings[MOST];
    VkWriteDescriptorSet writes[MOST];
    uint32_t count = read_word();
    for (uint32_t index = 0; index < count; index++) {
        uint32_t binding = read_word(), is_texture = read_word(), length = read_word();
        VkDescriptorType type = is_texture ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        for (uint32_t element = 0; element < length; element++) {
            if (is_texture) {
                images[index][element] = read_texture(texture_side);
            } else {
                VkBuffer buffer = read_buffer(VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
                buffers[index][element] = (VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE};
            }
        }
        bindings[index] = (VkDescriptorSetLayoutBinding){binding, type, length, VK_SHADER_STAGE_ALL_GRAPHICS};
        writes[index] = *INFO(WriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstBinding = binding, .descriptorType = type,
            .descriptorCount = length, .pImageInfo = images[index], .pBufferInfo = buffers[index]);
    }
    VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, MOST}, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, MOST}};
    VkDescriptorPool pool;
    VkDescriptorSetLayout set_layout;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    TRY(vkCreateDescriptorPool(device, INFO(DescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1, .poolSizeCount = 2, .pPoolSizes = sizes), 0, &pool));
    TRY(vkCreateDescriptorSetLayout(device, INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count, .pBindings = bindings), 0, &set_layout));
    TRY(vkAllocateDescriptorSets(device, INFO(DescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool, .descriptorSetCount = 1, .pSetLayouts = &set_layout), &set));
    TRY(vkCreatePipelineLayout(device, INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1, .pSetLayouts = &set_layout), 0, &layout));
    for (uint32_t index = 0; index < count; index++) writes[index].dstSet = set;
    vkUpdateDescriptorSets(device, count, writes, 0, 0);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &set, 0, 0);
    return layout;
}

static VkPipeline read_pipeline(VkRect2D area, uint32_t texture_side) {
    VkFrontFace front = read_word() ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE;
    VkPipelineShaderStageCreateInfo stages[MOST];
    uint32_t stage_count = read_stages(stages);
    VkPipelineVertexInputStateCreateInfo vertices = read_attributes();
    VkViewport viewport = {0, 0, area.extent.width, area.extent.height, 0, 1};
    VkPipeline pipeline;
    TRY(vkCreateGraphicsPipelines(device, 0, 1, INFO(GraphicsPipelineCreateInfo, GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = INFO(PipelineRenderingCreateInfo, PIPELINE_RENDERING_CREATE_INFO,
            .colorAttachmentCount = 1, .pColorAttachmentFormats = &COLOR, .depthAttachmentFormat = DEPTH),
        .stageCount = stage_count, .pStages = stages, .pVertexInputState = &vertices,
        .layout = read_resources(texture_side),
        .pInputAssemblyState = INFO(PipelineInputAssemblyStateCreateInfo, PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST),
        .pViewportState = INFO(PipelineViewportStateCreateInfo, PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            .viewportCount = 1, .pViewports = &viewport, .scissorCount = 1, .pScissors = &area),
        .pRasterizationState = INFO(PipelineRasterizationStateCreateInfo, PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .frontFace = front, .lineWidth = 1),
        .pMultisampleState = INFO(PipelineMultisampleStateCreateInfo, PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = 1),
        .pDepthStencilState = INFO(PipelineDepthStencilStateCreateInfo, PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = 1, .depthWriteEnable = 1, .depthCompareOp = VK_COMPARE_OP_LESS),
        .pColorBlendState = INFO(PipelineColorBlendStateCreateInfo, PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
            .attachmentCount = 1, .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 15})),
        0, &pipeline));
    return pipeline;
}

int main(void) {
    uint32_t width = read_word(), height = read_word(), texture_side = read_word();
    uint32_t vertices = read_word(), instances = read_word();
    VkRect2D area = {.extent = {width, height}};
    start();
    VkPipeline pipeline = read_pipeline(area, texture_side);
    Image color = make_image(COLOR, area.extent, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    Image depth = make_image(DEPTH, area.extent, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
    vkCmdBeginRendering(commands, INFO(RenderingInfo, RENDERING_INFO, .renderArea = area, .layerCount = 1,
        .colorAttachmentCount = 1,
        .pColorAttachments = INFO(RenderingAttachmentInfo, RENDERING_ATTACHMENT_INFO,
            .imageView = color.view, .imageLayout = GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR),
        .pDepthAttachment = INFO(RenderingAttachmentInfo, RENDERING_ATTACHMENT_INFO, .imageView = depth.view,
            .imageLayout = GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR, .clearValue.depthStencil.depth = 1)));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdDraw(commands, vertices, instances, 0, 0);
    vkCmdEndRendering(commands);
    TRY(vkEndCommandBuffer(commands));
    VkQueue queue;
    vkGetDeviceQueue(device, 0, 0, &queue);
    TRY(vkQueueSubmit(queue, 1, INFO(SubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands), 0));
    TRY(vkQueueWaitIdle(queue));
    for (uint32_t row = 0; row < height; row++) fwrite(color.rows + row * color.pitch, 4, width, stdout);
}
