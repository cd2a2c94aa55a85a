// With no validator URL, the page asks nothing of the internet.
SwaggerUIBundle({ url: "/api/v1/openapi.json", dom_id: "#api", validatorUrl: null });
