FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> map; // ERROR "'FeedbackTexture2D' is not supported"
