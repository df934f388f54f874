FROM node:22-alpine
RUN apk add --no-cache jq
COPY server.mjs /app/server.mjs
USER node
EXPOSE 8080
CMD ["node", "/app/server.mjs"]
