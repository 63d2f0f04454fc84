package gpu_test

import (
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/example/internal/gpu"
	"github.com/go-shadergen/shadergen/example/internal/gpu/gputest"
	"github.com/vkngwrapper/core/v3/core1_0"
)

// The other tests rely on Close to report validation messages.
func TestCloseReportsValidationMessages(t *testing.T) {
	gputest.Open(t)
	device, err := gpu.Open(nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, _, err := device.CreateFence(nil, core1_0.FenceCreateInfo{}); err != nil {
		t.Fatal(err)
	}
	if err := device.Close(); err == nil || !strings.Contains(err.Error(), "VkFence") {
		t.Errorf("closing with a live fence gave %v, want a validation message about it", err)
	}
}
